# Python loads this module before each program.
import os
import sys

sys.setrecursionlimit(10**8)


def call_depth():
    # Only this message gives the depth at once. Counting millions of frames would use up the program's time.
    try:
        sys.setrecursionlimit(1)
    except RecursionError as error:
        return max(int(word.strip(":")) for word in str(error).split() if word.strip(":").isdigit())


def watch_recursion(time_limit):
    """Leaves a note on stderr if the program is very deep, and going deeper, late in its time.

    It never ends the program, which may be correct. The judge reads the note only if the time does run out.
    """
    import atexit
    import _signal as signal  # the module signal would add milliseconds to each start

    depths = []

    def look(signal_number, frame):
        depths.append(call_depth())
        if len(depths) == 2 and depths[1] > max(depths[0] * 1.01, 1200000):
            note = "\nprobably an endless recursion: %d calls deep and going deeper, at %s:%s\n"
            os.write(2, os.fsencode(note % (depths[1], frame.f_code.co_filename, frame.f_lineno)))

    def stop():
        signal.setitimer(signal.ITIMER_PROF, 0)

    def stop_before(execute):
        return lambda *args, **named: stop() or execute(*args, **named)

    signal.signal(signal.SIGPROF, look)
    signal.siginterrupt(signal.SIGPROF, False)
    signal.setitimer(signal.ITIMER_PROF, time_limit * 0.65, time_limit * 0.2)
    # An exit and an exec drop the handler but not the timer, whose signal would then kill the program.
    atexit.register(stop)
    os.execv, os.execve = stop_before(os.execv), stop_before(os.execve)


is_cpython_3 = sys.version_info >= (3, 6) and sys.implementation.name == "cpython"
if "JUDGE_WATCH_RECURSION" in os.environ and is_cpython_3 and os.name == "posix":
    watch_recursion(float(os.environ["JUDGE_WATCH_RECURSION"]))
