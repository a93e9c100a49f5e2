"""The Python SDK under the benchmark. Each line is a request to raise, or an id to wait for."""

import json
import sys

from holdpoint import Holdpoint

with Holdpoint() as holdpoint:
    for line in sys.stdin:
        if line.startswith("{"):
            print(holdpoint.escalate(**json.loads(line))["id"])
        else:
            print(json.dumps(holdpoint.wait(line.strip())["message"]))
