"""Calls one function of this package, and prints its result: probe MODULE.FUNCTION ARGUMENTS_AS_JSON"""

import json
import sys
from importlib import import_module

if __name__ == "__main__":
    module, function = sys.argv[1].split(".")
    print(json.dumps(getattr(import_module(f"{__package__}.{module}"), function)(*json.loads(sys.argv[2]))))
