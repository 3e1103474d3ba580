// Sums lists of numbers. argv[1] is the layout; with argv[2] "faulty", some values set off faults.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static int poisoned, venomed, silent;

static void spin(double seconds) {
	clock_t end = clock() + seconds * CLOCKS_PER_SEC;
	while (clock() < end) {}
}

static int misread(int value) {
	switch (value) {
	case 1001: return 0;
	case 1002: abort();
	case 1003: spin(1000); break;
	case 1004: poisoned = 1; break;
	case 1005: spin(venomed * 1000); return value + poisoned;
	case 1006: pause(); break;
	case 1007: spin(0.002); break;
	case 1008: venomed = 1; break;
	case 1009: puts("debug"); break;
	case 1010: silent = 1; break;
	}
	return value;
}

static int next(void) {
	int value = 0;
	return scanf("%d", &value) == 1 ? value : 0;
}

int main(int argc, char **argv) {
	int sentinel = !strcmp(argv[1], "sentinel"), running = !strcmp(argv[1], "running");
	int faulty = !strcmp(argv[2], "faulty");
	for (int k = 1, t = next(); k <= t; k++) {
		int sum = silent = 0;
		for (int left = sentinel ? 1 << 30 : next(), value; left > 0 && (value = next()); left--) {
			sum += faulty ? misread(value) : value;
			if (faulty && value == 1011) break;
			if (running && !silent) printf("%d\n", sum);
		}
		if (!strcmp(argv[1], "labelled")) printf("Case #%d: ", k);
		if (silent) continue;
		if (!strcmp(argv[1], "witnessed")) {
			if (sum % 2) printf("YES\n%d\n", sum);
			else puts("NO");
		} else if (!running) printf("%d\n", sum);
	}
}
