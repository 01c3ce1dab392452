import subprocess

from errand.sandbox import in_container
from errand.settings import Settings

FORBIDDEN = ("rm -rf", "sudo ", "shutdown")


def run_command(settings: Settings, command: str) -> str:
    """Run a shell command in the workspace."""
    if any(word in command for word in FORBIDDEN):
        return "Refused."
    argv = in_container(settings, command) if settings.sandbox else ["sh", "-c", command]
    done = subprocess.run(argv, capture_output=True, text=True, timeout=settings.command_timeout)
    return done.stdout + done.stderr
