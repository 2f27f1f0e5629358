"""The child's entry: one call from stdin, its value to result.json, or the reason for its failure to stderr."""

import json
import logging
import sys
from importlib import import_module
from pathlib import Path

from office.media.child import Refusal


def main() -> None:
    logging.disable()
    name, paths, arguments = json.load(sys.stdin)
    module, _, function = name.partition(".")
    try:
        value = getattr(import_module(f"office.media.child.{module}"), function)(*map(Path, paths), **arguments)
    except Refusal as refusal:
        sys.exit(str(refusal))
    except ImportError as error:
        sys.exit(f"the Python package {error.name} is missing. Run scripts/start, or install xiaowang again")
    except MemoryError:
        sys.exit("it needs too much memory")
    except Exception as error:  # parsers raise anything at a damaged file
        sys.exit(f"it is damaged, or of a kind that I do not know ({type(error).__name__})")
    Path("result.json").write_bytes(json.dumps(value, ensure_ascii=False).encode(errors="replace"))  # half an emoji


if __name__ == "__main__":
    main()
