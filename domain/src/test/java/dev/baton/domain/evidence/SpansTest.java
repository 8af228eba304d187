package dev.baton.domain.evidence;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.BitSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.LongStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

/** Tests {@code Spans} against {@code BitSet} as a reference model. */
class SpansTest {

  @Test
  void sumsLengthsOfNamedSpansOncePerName() {
    Spans sum =
        Spans.unionOf(
            List.of(
                Spans.named("a", 30),
                Spans.named("b", 30),
                Spans.named("a", 30),
                Spans.named("c", Long.MIN_VALUE)));

    assertThat(sum.total()).isEqualTo(60);
    assertThat(Spans.named("a", 1L << 62).total()).isEqualTo(1L << 62);
    assertThatThrownBy(() -> Spans.named("a", Long.MAX_VALUE)).hasMessageContaining("length (");
  }

  @Provide("bitSets")
  Arbitrary<BitSet> generateBitSets() {
    return Arbitraries.longs().array(long[].class).ofMaxSize(2).map(BitSet::valueOf);
  }

  @Property(seed = "1", tries = 300)
  void setOperationsMatchBitSet(@ForAll("bitSets") BitSet a, @ForAll("bitSets") BitSet b) {
    assertThat(toSpans(a).union(toSpans(b))).isEqualTo(toSpans(combineSets(a, b, BitSet::or)));
    assertThat(toSpans(a).intersection(toSpans(b)))
        .isEqualTo(toSpans(combineSets(a, b, BitSet::and)));
    assertThat(toSpans(a).minus(toSpans(b))).isEqualTo(toSpans(combineSets(a, b, BitSet::andNot)));
    assertThat(toSpans(a).total()).isEqualTo(a.cardinality());
    assertThat(
            toSpans(a).list().stream()
                .flatMapToLong(span -> LongStream.range(span.from(), span.to())))
        .containsExactlyElementsOf(a.stream().asLongStream().boxed().toList());
    assertThat(toSpans(a).equals(toSpans(b))).isEqualTo(a.equals(b));
  }

  @Test
  void outlineKeepsWidestGaps() {
    Spans spans =
        Spans.of(0, 1).union(Spans.of(2, 3)).union(Spans.of(50, 51)).union(Spans.of(55, 56));

    assertThat(spans.outline(1)).hasToString("[0..56]");
    assertThat(spans.outline(3)).hasToString("[0..3, 50..51, 55..56]");
    assertThat(Spans.NONE.outline(3)).isEqualTo(Spans.NONE);
  }

  @Test
  void dropsNegativeAndReversedRanges() {
    assertThat(Spans.of(-5, 2)).isEqualTo(Spans.of(0, 2));
    assertThat(List.of(Spans.of(3, 3), Spans.of(4, 3))).containsOnly(Spans.NONE);
  }

  /** Stored evidence contains these numbers, so the mapping must never change. */
  @Test
  void mapsNameToSha256Prefix() {
    assertThat(Spans.named("abc")).isEqualTo(Spans.at(0xba7816bf8f01cfeaL >>> 2));
  }

  @Test
  void rejectsNegativeUnsortedOrUnpairedEdges() {
    assertThat(Spans.ofEdges(0, 1, 2, 3).edges()).containsExactly(0, 1, 2, 3);
    for (long[] edges : new long[][] {{1}, {1, 1}, {-1, 1}, {0, 2, 2, 3}}) {
      assertThatThrownBy(() -> Spans.ofEdges(edges)).isInstanceOf(IllegalArgumentException.class);
    }
  }

  private static Spans toSpans(BitSet set) {
    return set.stream().mapToObj(Spans::at).reduce(Spans.NONE, Spans::union);
  }

  private static BitSet combineSets(BitSet a, BitSet b, BiConsumer<BitSet, BitSet> operation) {
    BitSet result = (BitSet) a.clone();
    operation.accept(result, b);
    return result;
  }
}
