using System.Collections.Generic;

class Subject {
    static List<byte[]> kept = new List<byte[]>();

    static int Depth(int n) { return n == 0 ? 0 : Depth(n - 1) + 1; }

    static byte[] Touched(int size) {
        var bytes = new byte[size];
        for (int i = 0; i < size; i += 4096) bytes[i] = 1;
        return bytes;
    }

    static void Main(string[] args) {
        switch (args[0]) {
        case "deep": Depth(1000000); break;
        case "endless": Depth(-1); break;
        case "churn":
            kept.AddRange(new byte[2400][]);
            for (int i = 0; i < 4 * 2400; i++) kept[i % 2400] = Touched(64 << 10);
            break;
        case "hog": for (;;) kept.Add(Touched(1 << 20));
        case "huge": kept.Add(Touched(2000000000)); break;
        case "crash": kept.RemoveAt(0); break;
        }
        System.Console.WriteLine("ok");
    }
}
