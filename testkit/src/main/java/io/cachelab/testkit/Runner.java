package io.cachelab.testkit;

import org.testcontainers.DockerClientFactory;

/** A server's process, in a container or not. It keeps its port and its files when it is killed and started again. */
interface Runner extends AutoCloseable {
    static boolean dockerAnswers() {
        return DockerClientFactory.instance().isDockerAvailable();
    }

    void start();

    void signal(String name);

    /** Sends a signal that ends the process, and waits until it has. */
    void end(String signal);

    String log();

    @Override
    void close();
}
