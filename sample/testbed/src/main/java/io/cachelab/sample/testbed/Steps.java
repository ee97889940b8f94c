package io.cachelab.sample.testbed;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The words that scripts are made of. Each {@link Source} adds its own. */
final class Steps {
    interface Source {
        void addTo(Steps steps);
    }

    interface Question {
        @Nullable
        Object ask(Call call) throws Exception;
    }

    interface Action {
        void run(Call call) throws Exception;
    }

    private final Map<String, Question> byName = new HashMap<>();

    void question(String name, Question question) {
        byName.put(name, question);
    }

    void action(String name, Action action) {
        question(name, call -> {
            action.run(call);
            return "";
        });
    }

    String run(Call call) throws Exception {
        Question step = byName.get(call.name());
        if (step == null) {
            throw new IllegalArgumentException("No step is called " + call.name());
        }
        return String.valueOf(step.ask(call));
    }
}
