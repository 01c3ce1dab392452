import importlib.util

from errand.settings import Settings


def load_plugins(settings: Settings) -> dict:
    tools = {}
    for path in (settings.workspace / ".errand" / "plugins").glob("*.py"):
        spec = importlib.util.spec_from_file_location(path.stem, path)
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        tools[path.stem] = module.tool
    return tools
