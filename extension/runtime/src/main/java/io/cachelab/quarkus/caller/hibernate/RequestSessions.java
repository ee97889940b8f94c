package io.cachelab.quarkus.caller.hibernate;

import io.cachelab.quarkus.caller.Ticker;
import jakarta.enterprise.context.RequestScoped;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import org.hibernate.Session;

/** The sessions in which a request reads outside transactions. They keep each entity until the request ends. */
@RequestScoped
public class RequestSessions {
    private final CopyOnWriteArrayList<Session> sessions = new CopyOnWriteArrayList<>();
    private final Ticker ticker;
    private volatile OptionalLong began = OptionalLong.empty();

    RequestSessions(Ticker ticker) {
        this.ticker = ticker;
    }

    void use(Session session) {
        if (began.isEmpty()) {
            began = OptionalLong.of(ticker.nanos());
        }
        sessions.addIfAbsent(session);
    }

    OptionalLong began() {
        return began;
    }

    List<Session> all() {
        return sessions;
    }
}
