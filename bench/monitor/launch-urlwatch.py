"""Runs urlwatch as its own script does, with the benchmark's host names leading to loopback."""

import atexit
import json
import os
import re
import resource
import socket

from urlwatch.cli import main

system_lookup = socket.getaddrinfo


def lookup(host, _port, *rest, **named):
    if not host.endswith(".bench.example"):
        raise socket.gaierror(socket.EAI_NONAME, host)
    return system_lookup("127.0.0.1", int(os.environ["BENCH_PORT"]), *rest, **named)


@atexit.register
def report():
    usage = resource.getrusage(resource.RUSAGE_SELF)
    with open("/proc/self/status") as status:
        peak = int(re.search(r"VmHWM:\s*(\d+)", status.read())[1]) / 1024
    os.write(3, json.dumps({"cpu": usage.ru_utime + usage.ru_stime, "peak": peak}).encode())


socket.getaddrinfo = lookup
main()
