#include <cassert>
#include <cstdio>
#include <cstring>

char *volatile kept[2400];

int depth(int n) {
    volatile int frame[8] = {n};
    return n ? depth(n - 1) + frame[0] % 2 : 0;
}

char *block(size_t size) { return (char *)memset(new char[size], 1, size); }

int main(int, char **argv) {
    auto is = [&](const char *act) { return !strcmp(argv[1], act); };
    if (is("deep")) depth(1000000);
    if (is("endless")) depth(-1);
    for (int i = 0; is("churn") && i < 4 * 2400; i++) {
        delete[] kept[i % 2400];
        kept[i % 2400] = block(64 << 10);
    }
    while (is("hog")) kept[0] = block(1 << 20);
    if (is("huge")) kept[0] = block(1ULL << 46);
    assert(!is("crash"));
    puts("ok");
}
