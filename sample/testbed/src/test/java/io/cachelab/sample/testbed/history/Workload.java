package io.cachelab.sample.testbed.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;

/**
 * Random scripts on a few books. Each is right as far as the service goes: it locks rows in one order, and invalidates
 * whatever it commits. No title is written twice, so a read names the write that it saw.
 */
final class Workload {
    record Script(int replica, String steps) {}

    private final Random random;
    private final List<Long> books;
    private final List<String> steps = new ArrayList<>();
    private int titles;

    Workload(long seed, List<Long> books) {
        this.random = new Random(seed);
        this.books = books;
    }

    Script next() {
        steps.clear();
        int kind = random.nextInt(100);
        if (kind < 20) {
            reads(1 + random.nextInt(8));
        } else if (kind < 35) {
            write("rename", book());
            reads(random.nextInt(3));
        } else if (kind < 55) {
            readAgainLater("find");
        } else if (kind < 60) {
            long book = book();
            write("edit", book);
            step("read", book);
            reads(2);
        } else if (kind < 75) {
            readingTransaction();
        } else {
            writingTransaction();
        }
        return new Script(random.nextInt(2), String.join("; ", steps));
    }

    private void readingTransaction() {
        steps.add("begin");
        switch (random.nextInt(4)) {
            case 0 -> readAgainLater("find");
            case 1 -> readAgainLater("read");
            case 2 -> {
                steps.add("snapshot");
                linger();
                reads(4);
            }
            default -> {
                steps.add("query");
                reads(4);
            }
        }
        steps.add(random.nextInt(4) == 0 ? "rollback" : "commit");
    }

    /** Gives other writers time to overtake what the session holds. */
    private void readAgainLater(String firstRead) {
        List<Long> some = List.of(book(), book(), book(), book());
        some.forEach(book -> step(firstRead, book));
        linger();
        some.forEach(book -> step("read", book));
    }

    private void writingTransaction() {
        boolean commits = random.nextBoolean();
        List<Long> unannounced = new ArrayList<>();
        steps.add("begin");
        if (random.nextInt(4) == 0) {
            step("find", book());
        }
        for (long book : new TreeSet<>(random.nextInt(4) == 0 ? List.of(book(), book()) : List.of(book()))) {
            if (!writeAndRead(book)) {
                unannounced.add(book);
            }
        }
        reads(random.nextInt(3));
        if (random.nextBoolean()) {
            linger();
        }
        if (commits) {
            unannounced.forEach(book -> step("invalidate", book));
        }
        steps.add(commits ? "commit" : "rollback");
        reads(random.nextInt(3));
    }

    /** True if the cache has been told. */
    private boolean writeAndRead(long book) {
        String how = List.of("rename", "rename-caching", "edit", "native", "jdbc", "read-or-write")
                .get(random.nextInt(6));
        if (how.equals("edit")) {
            step("lock", book);
        }
        boolean announced = how.startsWith("rename");
        for (int writes = random.nextInt(4) == 0 ? 2 : 1; writes > 0; writes--) {
            write(how, book);
            if (random.nextInt(4) == 0) {
                steps.add("flush");
            }
            if (random.nextInt(4) == 0) {
                step("invalidate", book);
                announced = true;
            }
            step("read", book);
        }
        return announced;
    }

    private void reads(int count) {
        for (int i = 0; i < count; i++) {
            step("read", book());
        }
    }

    private void linger() {
        step("linger", random.nextInt(50) == 0 ? 100 : random.nextInt(20));
    }

    private void write(String how, long book) {
        steps.add(how + " " + book + " Title" + ++titles);
    }

    private void step(String name, long argument) {
        steps.add(name + " " + argument);
    }

    private long book() {
        return books.get(random.nextInt(books.size()));
    }
}
