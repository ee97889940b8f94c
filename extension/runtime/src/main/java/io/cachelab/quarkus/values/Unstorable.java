package io.cachelab.quarkus.values;

/** Why a value cannot be stored. Health shows it, so it is made of names alone. */
final class Unstorable extends RuntimeException {
    private final String predicate;
    private transient Trail trail = Trail.ROOT;

    /** Takes the rest of a sentence about the part at fault, such as "is a lambda". */
    Unstorable(String predicate) {
        super(predicate, null, false, false);
        this.predicate = predicate;
    }

    /** Takes only the failure's class, as its message may quote the value. */
    static Unstorable after(Throwable failure) {
        return failure instanceof Unstorable known
                ? known
                : new Unstorable("cannot be copied: the attempt ends in "
                        + failure.getClass().getSimpleName());
    }

    Unstorable at(Trail where) {
        trail = where;
        return this;
    }

    String sentence() {
        return trail.describe() + " " + predicate;
    }
}
