package dev.eventwright.internal.compiler.emit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class UpcasterTest {
  private static final String FIRST = Sources.withProperties("Job.Done", "id: {type: string}");

  @Test
  void eachMajorButTheLastUpcastsToTheNextThatExists() throws ReflectiveOperationException {
    Sources sources =
        Sources.of(FIRST.replace("1.0.0", "10.0.0"), FIRST, FIRST.replace("1.0.0", "3.0.0"));

    assertThat(sources.types())
        .filteredOn(type -> type.endsWith("Upcaster"))
        .containsExactly("JobDoneUpcaster", "JobDoneV3Upcaster");
    assertThat(sources.source("JobDoneUpcaster"))
        .contains("from = JobDone.class", "to = JobDoneV3.class");
    assertThat(
            Compiled.run(
                sources,
                """
                JobDoneUpcaster first = (job, context) -> new JobDoneV3(job.id() + "3");
                JobDoneV3Upcaster second = (job, context) -> new JobDoneV10(job.id() + "10");
                List<String> seen = new ArrayList<>();
                InMemoryBus bus = new InMemoryBus().subscribe(ConsumerPipeline.builder("jobs")
                    .upcast(JobDone.CONTRACT, JobDoneV3.CONTRACT, first::upcastJobDone)
                    .upcast(JobDoneV3.CONTRACT, JobDoneV10.CONTRACT, second::upcastJobDoneV3)
                    .on(JobDoneV10.CONTRACT, (job, context) -> seen.add(job.id())));
                Correlation.of("c").run(
                    () -> new JobDonePublisher(bus.publisher()).publish(new JobDone("v")));
                bus.drain();
                return seen.toString();
                """))
        .isEqualTo("[v310]");
  }

  @Test
  void aTablesItemsHaveNoVersionAndSoNoUpcaster() {
    String item = FIRST.replace("sqs", "dynamodb");

    assertThat(Sources.of(item, item.replace("1.0.0", "2.0.0")).types())
        .contains("JobDoneV2")
        .noneMatch(type -> type.endsWith("Upcaster"));
  }
}
