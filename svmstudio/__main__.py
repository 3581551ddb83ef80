import sys

from svmstudio.cli import main

sys.exit(main())
