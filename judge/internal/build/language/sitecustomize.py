# Python loads this module before each program.
import os
import sys

sys.setrecursionlimit(10**8)

ENDLESS_DEPTH = 2000000


def end_endless_recursion(signal_number, frame):
    try:
        sys._getframe(ENDLESS_DEPTH)
    except ValueError:
        return
    sys.stderr.write(
        '\n  File "%s", line %s, in %s\nendless recursion: over %d calls deep, with the time nearly up\n'
        % (frame.f_code.co_filename, frame.f_lineno, frame.f_code.co_name, ENDLESS_DEPTH)
    )
    sys.stderr.flush()
    os._exit(1)  # an exception would take seconds to pass through so many calls


if "JUDGE_CHECK_DEPTH_AT" in os.environ and os.name == "posix":
    import atexit
    import _signal as signal  # the module signal would add milliseconds to each start

    signal.signal(signal.SIGPROF, end_endless_recursion)
    signal.setitimer(signal.ITIMER_PROF, float(os.environ["JUDGE_CHECK_DEPTH_AT"]))
    atexit.register(signal.setitimer, signal.ITIMER_PROF, 0)  # Python drops the handler as it shuts down
