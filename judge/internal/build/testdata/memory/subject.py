import sys


def depth(n):
    return depth(n - 1) + 1 if n else 0


act, kept = sys.argv[1], [None] * 2400
if act == "deep":
    depth(10**6)
if act == "endless":
    depth(-1)
if act == "churn":
    for i in range(4 * 2400):
        kept[i % 2400] = b"x" * (64 << 10)
while act == "hog":
    kept.append(b"x" * (1 << 20))
if act == "huge":
    kept = [0] * 10**13
if act == "crash":
    kept[2400]
print("ok")
