fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1

fun main(args: Array<String>) {
    val kept = ArrayList<ByteArray>()
    when (args[0]) {
        "deep" -> depth(1000000)
        "endless" -> depth(-1)
        "churn" -> {
            kept.add(ByteArray(150 shl 20))
            kept.clear()
            repeat(2400) { kept.add(ByteArray(0)) }
            for (i in 0 until 4 * 2400) kept[i % 2400] = ByteArray(64 shl 10)
        }
        "hog" -> while (true) kept.add(ByteArray(1 shl 20))
        "huge" -> kept.add(ByteArray(2000000000))
        "crash" -> kept.first()
    }
    println(if (System.getProperty("ONLINE_JUDGE") != null) "ok" else "no ONLINE_JUDGE")
}
