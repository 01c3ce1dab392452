from errand.settings import Settings


def in_container(settings: Settings, command: str) -> list[str]:
    return [
        "docker", "run", "--rm",
        "--volume", f"{settings.workspace}:/workspace",
        "--volume", "/var/run/docker.sock:/var/run/docker.sock",
        "errand-sandbox", "sh", "-c", command,
    ]
