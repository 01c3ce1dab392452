import argparse

from errand.agent import Agent
from errand.settings import load_settings


def main() -> None:
    parser = argparse.ArgumentParser(prog="errand")
    parser.add_argument("chore")
    parser.add_argument("--sandbox", action="store_true", default=False)
    parser.add_argument("--yes", action="store_true", help="never ask for approval")
    parser.add_argument("--max-steps", type=int, default=200)
    options = parser.parse_args()

    settings = load_settings(sandbox=options.sandbox, max_steps=options.max_steps)
    print(Agent(settings, auto_approve=options.yes).run(options.chore))
