import pytest

from svmstudio.files.importing.load import load_scene


@pytest.fixture
def load(tmp_path):
    """Reads text or bytes from a file whose name gives no hint of its format."""

    def load(content, **options):
        path = tmp_path / "data"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_scene(path, **options)

    return load
