package io.cachelab.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeyTest {
    private static final Set<String> ALLOWED = Set.of("page", "sort");

    @Test
    void holdsTheKindTheShapeVersionAndTheParts() {
        assertThat(Key.of("product", 1).part(1)).hasToString("product:v1:1");
    }

    @Test
    void keepsOnlyAllowedParametersInOrderOfName() {
        var parameters = Map.of("utm_source", List.of("x"), "sort", List.of("price"), "page", List.of("2"));
        assertThat(Key.of("list", 1).parameters(parameters, ALLOWED)).hasToString("list:v1?page=2&sort=price");
    }

    @Test
    void aValueCannotPoseAsTwoParameters() {
        assertThat(Key.of("list", 1).parameters(Map.of("page", List.of("2&sort=price")), ALLOWED))
                .hasToString("list:v1?page=2%26sort%3Dprice");
    }

    @Test
    void differentInputsNeverGiveOneKey() {
        Random random = new Random(2026);
        Map<String, Object> inputsByKey = new HashMap<>();
        for (int i = 0; i < 50_000; i++) {
            String kind = awkwardText(random);
            int version = random.nextInt(2);
            List<String> parts = awkwardTexts(random);
            var parameters = Map.of("page", awkwardTexts(random), "sort", awkwardTexts(random));
            Key key = Key.of(kind, version);
            for (String part : parts) {
                key = key.part(part);
            }
            Object inputs = List.of(kind, version, parts, parameters);
            String text = key.parameters(parameters, ALLOWED).toString();
            assertThat(inputsByKey.computeIfAbsent(text, ignored -> inputs)).isEqualTo(inputs);
        }
    }

    @Test
    void refusesTextThatUtf8WouldMerge() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Key.of("user", 1).part("\ud800"))
                .withMessageContaining("surrogate");
    }

    private static List<String> awkwardTexts(Random random) {
        List<String> texts = new ArrayList<>();
        IntStream.range(0, random.nextInt(3)).forEach(i -> texts.add(awkwardText(random)));
        return texts;
    }

    private static String awkwardText(Random random) {
        List<String> pieces = List.of(":", "?", "&", "=", "%3A", "+", " ", ":v1", "&sort=", "?page=", "₦");
        return random.ints(random.nextInt(2), 0, pieces.size())
                .mapToObj(pieces::get)
                .collect(Collectors.joining());
    }
}
