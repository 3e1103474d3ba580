// Package proc runs a program under limits and isolation, and reports what it and all its descendants used.
//
// On Linux the judge does not start programs itself. It asks a supervisor, which is a second process of the judge's
// own binary. The supervisor isolates itself once, and every program inherits that, so an isolated run costs little
// more than a plain one. On other systems there is no second process and no isolation.
//
// # Example
//
//	s, err := proc.Start(&proc.Sandbox{Read: []string{"/cache/a.out"}})
//	outcome, err := s.Run(ctx, proc.Command{Args: []string{"/cache/a.out"}, Limits: proc.Limits{CPU: time.Second}})
//	err = s.Close()
//
// Three processes take part: the judge, the supervisor and the program a.out.
//
//  1. In [Start], the judge starts its own binary in new namespaces, and sends it the sandbox over a socket.
//  2. In that process, [Main] takes over. The supervisor builds a root folder that holds only the system's software,
//     a.out and a scratch folder. It confines one of its threads (see package confine), and replies with the level of
//     isolation that it reached. If the kernel refuses, the judge starts another supervisor without namespaces.
//  3. In [Supervisor.Run], the judge makes pipes for stdout and stderr, and sends them with the command line.
//  4. The supervisor's confined thread starts a.out, and waits up to 5 ms for it to end. If it is still running,
//     an unconfined thread samples its time and memory every 5 to 25 ms (see package tree). A third thread counts
//     the program's threads whenever it starts one or waits for a child (see [confine.Listener]).
//  5. The program writes to the pipes, and the judge reads them. The output does not pass through the supervisor.
//  6. The program exits, or a sample finds it over one second of CPU time. The supervisor kills every process that
//     is left, empties the scratch folder and replies with the [Outcome]. It then waits for the next command.
//  7. In [Supervisor.Close], the judge closes the socket. The supervisor sees that, cleans up and exits. The socket
//     also closes if the judge is killed, so no program outlives the judge.
package proc
