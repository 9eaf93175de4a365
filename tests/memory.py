import tracemalloc


def peak_megabytes(function):
    """A function's result, and the most memory that it held."""
    tracemalloc.start()
    result, peak = function(), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return result, peak / 1e6
