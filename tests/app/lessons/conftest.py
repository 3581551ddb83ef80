from tests.app.filing.conftest import user  # noqa: F401
