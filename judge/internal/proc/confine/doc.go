// Package confine isolates one thread of a Linux process, and so every program
// that the thread starts, with namespaces, Landlock and seccomp. The other
// threads stay free to watch those programs and to clean up after them.
//
// It makes the system calls itself, because the usual Landlock and seccomp
// libraries restrict all threads or build large tables at start-up.
package confine
