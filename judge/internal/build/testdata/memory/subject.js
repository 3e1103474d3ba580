const depth = n => (n ? depth(n - 1) + 1 : 0);
const block = bytes => new Array(bytes / 8).fill(0.5);

const act = process.argv[2], kept = [];
if (act == "deep") depth(1e6);
if (act == "endless") depth(-1);
if (act == "churn") for (let i = 0; i < 3 * 38400; i++) kept[i % 38400] = block(4 << 10);
while (act == "hog") kept.push(block(1 << 20));
if (act == "huge") kept.push(new ArrayBuffer(2 ** 46));
if (act == "crash") kept[0].length;
console.log("ok");
