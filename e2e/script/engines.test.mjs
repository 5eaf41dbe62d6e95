// The suites that run in every engine. They share a process so that each browser starts once.
import "./run.mjs";
import "./approval.mjs";
import "./guards.mjs";
