"""main.py read|write FILE is how Inbetween reaches OpenUSD. The cause of a failure is printed on standard output."""

import re
import sys


def main(task: str, file: str) -> None:
    # They are imported here, so that a Python without OpenUSD is a failure like any other.
    if task == "read":
        from read_stage import read_stage

        read_stage(file)
    else:
        from write_stage import write_stage

        write_stage(file)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except Exception as error:
        # OpenUSD starts each of its errors with the place in its own source.
        causes = re.findall(r"Error in '.*? : '(.*?)'\s*(?=\n\tError in|$)", str(error), re.DOTALL)
        print(" ".join((causes[0] if causes else str(error) or type(error).__name__).split()), end="")
        sys.exit(1)
