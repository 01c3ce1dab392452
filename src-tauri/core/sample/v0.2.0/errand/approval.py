NEEDS_APPROVAL = {"run_command", "write_file"}


def approved(tool: str, arguments: dict) -> bool:
    if tool not in NEEDS_APPROVAL:
        return True
    return input(f"Allow {tool}({arguments})? [y/N] ").strip().lower() == "y"
