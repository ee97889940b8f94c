package io.cachelab.simulator.policy;

/**
 * Counts, for each request, the other keys used since its key last was. Requests take numbered places on a timeline,
 * and a key's old place is struck out when it comes again. The distance is the number of places after the old one
 * that still stand. When the timeline is full the struck places are squeezed out, so memory follows the keys.
 */
final class ReuseDistances {
    static final int FIRST_USE = -1;

    /** Places count from 1, so that 0 means "never used". */
    private int[] placeOf = {};

    private int now = 1;
    private int[] result = {};

    /** A bit for each place. */
    private long[] struck = {};

    /** A Fenwick tree of the bits set in each word of {@link #struck}. */
    private int[] struckInWords = {};

    private int struckInAll;

    int[] of(RequestBatch batch) {
        placeOf = ArrayGrowth.atLeast(batch.distinctKeys, placeOf);
        result = ArrayGrowth.atLeast(batch.count, result);
        if (now + batch.count > struck.length * (long) Long.SIZE) {
            squeeze(3L * batch.distinctKeys + batch.count);
        }
        // A loop of its own lets the processor wait for many of these scattered reads at once.
        for (int i = 0; i < batch.count; i++) {
            result[i] = placeOf[batch.keys[i]];
            placeOf[batch.keys[i]] = now + i;
        }
        for (int i = 0; i < batch.count; i++) {
            result[i] = result[i] == 0 ? FIRST_USE : strike(result[i], now + i);
        }
        now += batch.count;
        return result;
    }

    private int strike(int old, int current) {
        int distance = current - old - 1 - (struckInAll - struckBefore(old));
        struck[old >>> 6] |= 1L << old;
        struckInAll++;
        for (int node = (old >>> 6) + 1; node < struckInWords.length; node += node & -node) {
            struckInWords[node]++;
        }
        return distance;
    }

    private int struckBefore(int place) {
        int count = struckInOwnWord(place);
        for (int node = place >>> 6; node > 0; node &= node - 1) {
            count += struckInWords[node];
        }
        return count;
    }

    private int struckInOwnWord(int place) {
        return Long.bitCount(struck[place >>> 6] & ((1L << place) - 1));
    }

    private void squeeze(long places) {
        int[] beforeWord = new int[struck.length + 1];
        for (int word = 0; word < struck.length; word++) {
            beforeWord[word + 1] = beforeWord[word] + Long.bitCount(struck[word]);
        }
        for (int key = 0; key < placeOf.length && placeOf[key] != 0; key++) {
            placeOf[key] -= beforeWord[placeOf[key] >>> 6] + struckInOwnWord(placeOf[key]);
        }
        now -= struckInAll;
        struckInAll = 0;
        struck = new long[(int) (places / Long.SIZE) + 1];
        struckInWords = new int[struck.length + 1];
    }
}
