// Package queue carries requests from `judge grade` to `judge worker` processes, and results back, over NATS JetStream.
//
// A grader opens a Batch, which is a work-queue stream and an object store of its own on the server:
//
//	batch, err := conn.OpenBatch(ctx, show)
//	defer batch.Close()
//	batch.Judge(ctx, orders, func(i int, result Result) { ... })
//
// A request goes into the queue for the languages that it needs, and its files into the object store, by their digests.
// Once a second the grader calls the roll: it names its queues, and each worker answers with a description of its
// Machine. A worker, in Conn.Serve, takes turns among the queues whose languages it has. So graders share the workers,
// and the queues of a grader that has died are left alone.
//
// Only the grader knows for certain what is still to be done. All else may be lost, and is made good as follows:
//
//   - A worker tells the server every second that it still has a request. If it falls silent, the server delivers
//     the request again. After a few tries the result is JE.
//   - A worker that is stopping, cannot get a file or has broken hands the request back, and the grader sends it again.
//   - The grader compares its ledger with the stream, and sends again what is missing there, as after a restart
//     of a server that kept nothing.
//
// So a request may be judged twice. Results are filed under the request's digest, and the first one counts.
package queue
