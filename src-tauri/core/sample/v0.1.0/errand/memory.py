from errand.settings import HOME, Settings

MEMORY_FILE = HOME / "memory.md"


def remember(settings: Settings, fact: str) -> str:
    with open(MEMORY_FILE, "a") as memory:
        memory.write(f"- {fact}\n")
    return "Remembered."


def recall() -> str:
    return MEMORY_FILE.read_text() if MEMORY_FILE.exists() else ""
