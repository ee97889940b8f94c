package io.cachelab.app.shop.postgres;

import io.netty.handler.codec.http.QueryStringDecoder;
import io.vertx.core.net.PemTrustOptions;
import io.vertx.core.net.TrustOptions;
import io.vertx.pgclient.PgConnectOptions;
import io.vertx.pgclient.SslMode;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import javax.net.ssl.TrustManagerFactory;
import org.postgresql.ds.PGSimpleDataSource;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/** POSTGRES_URL, read once for the reactive client and for Flyway's JDBC driver, so that both take TLS as psql does. */
final class PostgresUrl {
    private static final String JVM_AUTHORITIES = "system";

    private final PgConnectOptions options;
    private final String rootCertificate;

    PostgresUrl(String url) {
        try {
            options = PgConnectOptions.fromUri(url);
            rootCertificate = new QueryStringDecoder(url)
                    .parameters()
                    .getOrDefault("sslrootcert", List.of(JVM_AUTHORITIES))
                    .get(0);
        } catch (IllegalArgumentException holdsThePassword) {
            throw new IllegalArgumentException("POSTGRES_URL must look like postgresql://user:password@host:port/db,"
                    + " and its sslmode be disable, allow, prefer, require, verify-ca or verify-full");
        }
        if (options.getSslMode() == SslMode.REQUIRE && !rootCertificate.equals(JVM_AUTHORITIES)) {
            options.setSslMode(SslMode.VERIFY_CA);
        }
    }

    PgConnectOptions reactive() {
        PgConnectOptions copy = new PgConnectOptions(options);
        return switch (options.getSslMode()) {
            case VERIFY_FULL -> copy.setTrustOptions(authorities()).setHostnameVerificationAlgorithm("HTTPS");
            case VERIFY_CA -> copy.setTrustOptions(authorities());
            default -> copy.setTrustAll(true);
        };
    }

    /** The reactive client does not fall back on the JVM's authorities by itself. */
    private TrustOptions authorities() {
        if (!rootCertificate.equals(JVM_AUTHORITIES)) {
            return new PemTrustOptions().addCertPath(rootCertificate);
        }
        try {
            TrustManagerFactory jvm = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            jvm.init((KeyStore) null);
            return TrustOptions.wrap(jvm);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("The JVM's trust store cannot be read", e);
        }
    }

    PGSimpleDataSource jdbc() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setServerNames(new String[] {options.getHost()});
        source.setPortNumbers(new int[] {options.getPort()});
        source.setDatabaseName(options.getDatabase());
        source.setUser(options.getUser());
        source.setPassword(options.getPassword());
        source.setSslMode(options.getSslMode().value);
        if (!rootCertificate.equals(JVM_AUTHORITIES)) {
            source.setSslRootCert(rootCertificate);
        } else if (options.getSslMode() == SslMode.VERIFY_CA || options.getSslMode() == SslMode.VERIFY_FULL) {
            source.setSslfactory(DefaultJavaSSLFactory.class.getName());
        }
        return source;
    }
}
