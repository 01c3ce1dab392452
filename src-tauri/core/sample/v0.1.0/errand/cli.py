import argparse

from errand.agent import Agent
from errand.settings import load_settings


def main() -> None:
    parser = argparse.ArgumentParser(prog="errand")
    parser.add_argument("chore")
    parser.add_argument("--sandbox", action="store_true", default=False)
    parser.add_argument("--max-steps", type=int, default=25)
    options = parser.parse_args()

    settings = load_settings(sandbox=options.sandbox, max_steps=options.max_steps)
    print(Agent(settings).run(options.chore))
