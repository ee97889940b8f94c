package io.cachelab.testkit;

import com.github.dockerjava.api.DockerClient;
import java.util.List;
import java.util.Map;
import org.testcontainers.containers.GenericContainer;

/** Runs an image through Testcontainers, on a fixed loopback port so that a restart keeps its address. */
final class ContainerRunner implements Runner {
    private final GenericContainer<?> container;

    ContainerRunner(String image, List<String> command, Map<String, String> environment, int port) {
        container = new GenericContainer<>(image);
        container.setCommand(command.toArray(String[]::new));
        container.withEnv(environment);
        container.setPortBindings(List.of("127.0.0.1:" + port + ":" + port));
    }

    @Override
    public void start() {
        if (container.getContainerId() == null) {
            container.start();
        } else {
            docker().startContainerCmd(container.getContainerId()).exec();
        }
    }

    @Override
    public void signal(String name) {
        docker().killContainerCmd(container.getContainerId()).withSignal(name).exec();
    }

    @Override
    public void setFrozen(boolean frozen) {
        if (frozen) {
            docker().pauseContainerCmd(container.getContainerId()).exec();
        } else {
            docker().unpauseContainerCmd(container.getContainerId()).exec();
        }
    }

    @Override
    public void end(String signal) {
        signal(signal);
        docker().waitContainerCmd(container.getContainerId()).start().awaitStatusCode();
    }

    @Override
    public String log() {
        return container.getLogs();
    }

    @Override
    public void close() {
        container.stop();
    }

    private DockerClient docker() {
        return container.getDockerClient();
    }
}
