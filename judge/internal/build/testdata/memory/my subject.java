import java.util.*;

public class Codechef {
    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }

    public static void main(String[] args) {
        List<byte[]> kept = new ArrayList<>();
        switch (args[0]) {
        case "deep": depth(1000000); break;
        case "endless": depth(-1); break;
        case "churn":
            kept.add(new byte[150 << 20]);
            kept = new ArrayList<>(Collections.nCopies(2400, null));
            for (int i = 0; i < 4 * 2400; i++) kept.set(i % 2400, new byte[64 << 10]);
            break;
        case "hog": for (;;) kept.add(new byte[1 << 20]);
        case "huge": kept.add(new byte[2000000000]); break;
        case "crash": kept.get(0);
        }
        System.out.println("ok");
    }
}
