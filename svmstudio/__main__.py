import sys

from svmstudio.cli.main import main

sys.exit(main())
