import os
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import load_dotenv

HOME = Path.home() / ".errand"


@dataclass
class Settings:
    api_key: str = field(repr=False)
    base_url: str
    workspace: Path
    sandbox: bool
    max_steps: int
    command_timeout: int = 60


def load_settings(sandbox: bool, max_steps: int) -> Settings:
    load_dotenv(Path.cwd() / ".env")
    return Settings(
        api_key=os.environ["ERRAND_API_KEY"],
        base_url=os.environ.get("ERRAND_BASE_URL", "https://models.example.org/v1"),
        workspace=Path.cwd().resolve(),
        sandbox=sandbox,
        max_steps=max_steps,
    )
