from pathlib import Path

from errand.settings import Settings


def inside_workspace(settings: Settings, name: str) -> Path:
    path = (settings.workspace / name).resolve()
    if not path.is_relative_to(settings.workspace):
        raise PermissionError(f"{name} is outside the workspace")
    return path


def read_file(settings: Settings, name: str) -> str:
    return inside_workspace(settings, name).read_text()


def write_file(settings: Settings, name: str, text: str) -> str:
    inside_workspace(settings, name).write_text(text)
    return "Written."
