import pytest

from errand.tools.files import read_file


def test_paths_outside_the_workspace_are_refused(settings):
    with pytest.raises(PermissionError):
        read_file(settings, "../secrets.txt")
