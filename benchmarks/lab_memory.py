"""Peak memory of `smallhours simulate` at 1,000 games and at 10,000: the largest of its processes. Unix only."""

import argparse
import json
import os
import subprocess
import sys

from smallhours.games import GAME_IDS


def peak_megabytes(game: str, games: int, jobs: int) -> float:
    command = [sys.executable, "-m", "smallhours", "simulate", game, "--games", str(games), "--jobs", str(jobs)]
    run = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(run.pid, 0)
    run.returncode = os.waitstatus_to_exitcode(status)
    if run.returncode:
        sys.exit(f"Simulating {game} failed.")
    return round(usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=GAME_IDS, metavar="GAME")
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()

    peaks = {game: {count: peak_megabytes(game, count, args.jobs) for count in (1000, 10_000)} for game in args.games}
    if args.json:
        print(json.dumps(peaks))
        return
    for game, peak in peaks.items():
        print(f"{game:<20}{peak[1000]:>6} MiB at 1,000 games {peak[10_000]:>6} MiB at 10,000")


if __name__ == "__main__":
    main()
