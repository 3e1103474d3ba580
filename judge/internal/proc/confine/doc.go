// Package confine isolates one thread of a Linux process, and with it every program that the thread starts.
// The other threads stay free to measure those programs and to clean up after them. It uses three mechanisms:
// namespaces hide other files and processes, Landlock limits access to files, and seccomp refuses system calls.
//
// The package makes the Landlock and seccomp system calls itself, because the libraries for them do not fit:
//
//   - go-landlock (v0.11.2) restricts all threads in its Restrict methods. For one thread it only builds the ruleset,
//     and follows symbolic links in doing so, which this package must not. It also imports libcap's psx, which is C code
//     when cgo is on. The build tag that avoids psx gives up Landlock before its version 8.
//   - elastic/go-seccomp-bpf (v1.6.0) can filter one thread and test arguments. But it turns errno 0 into EPERM, so it
//     cannot make chmod appear to succeed. It also builds tables of system calls for five architectures at every start,
//     and the supervisor's size is the least memory that a program can be reported to use.
//   - libseccomp-golang (v0.12.0) needs cgo and the C library libseccomp, and the judge must build with Go alone.
package confine
