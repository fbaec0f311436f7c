"""The command line: one module a command, each a thin layer over the Python API."""

import atexit
import gc

# Most of a short command's objects are imported modules', and searching them for garbage, while
# they load and again at exit, would take a fifth of its time.
gc.set_threshold(50_000)
atexit.register(gc.freeze)
