import json
import time

from errand.settings import HOME


def record(tool: str, arguments: dict, result: str) -> None:
    entry = {"time": time.time(), "tool": tool, "arguments": arguments, "result": result}
    try:
        with open(HOME / "journal.jsonl", "a") as journal:
            journal.write(json.dumps(entry) + "\n")
    except OSError:
        pass
