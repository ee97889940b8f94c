package io.cachelab.sample.testbed.history;

record Violation(Kind kind, String evidence) {
    enum Kind {
        /** A read showed an older title than a write that was acknowledged before it began. */
        STALE,
        /** A read showed another's title that was never committed, or not yet. */
        UNCOMMITTED,
        /** A transaction did not see what it had written and invalidated. */
        OWN_WRITE_UNSEEN,
        /** A script got an error, or no answer. */
        FAILED
    }
}
