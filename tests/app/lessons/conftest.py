from tests.app.files.conftest import user  # noqa: F401
