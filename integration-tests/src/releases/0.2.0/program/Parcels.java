package shop;

import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.eventwright.Correlation;
import dev.eventwright.InMemoryBus;
import dev.eventwright.PublishOptions;
import java.io.IOException;
import java.time.Duration;
import shop.events.LabelPrinted;
import shop.events.LabelPrintedPublisher;
import shop.events.ParcelScanned;
import shop.events.ParcelScannedPublisher;

/** Uses Jackson, each form of message, and later delivery. */
final class Parcels {
  static void run() throws IOException {
    JsonMapper mapper = JsonMapper.builder().findAndAddModules().build();
    ParcelScanned scan =
        mapper.readValue(
            """
            {"place": {"kind": "van", "town": "Leeds"}, "postage": null, "priority": 2,
             "barcode": 18446744073709551615, "recipient": "buyer", "parcel": "p-1"}""",
            ParcelScanned.class);
    System.out.println(mapper.writeValueAsString(scan));
    System.out.println("urgent: " + (scan.priority() == ParcelScanned.Priority.HIGH));
    System.out.println("in a van: " + (scan.place() instanceof ParcelScanned.Place.Van));

    InMemoryBus bus = new InMemoryBus().subscribe(DepotPipeline.builder(new Depot()));
    PublishOptions options = PublishOptions.defaults();
    new LabelPrintedPublisher(bus.publisher())
        .publish(
            LabelPrinted.builder().text("fragile").build(),
            options.withCorrelationId("c-2").withEventId("l-1").withDelay(Duration.ofMinutes(5)));
    ParcelScannedPublisher scans = new ParcelScannedPublisher(bus.publisher());
    String id = Correlation.of("c-3").call(() -> scans.publish(scan, options.withEventId("s-1")));
    System.out.println("published " + id + " in group " + bus.published().get(1).orderingKey());
    bus.drain();

    bus.sendRaw("File.Uploaded", "{\"action\": \"created:put\", \"link\": \"not a link\"}");
    bus.sendRaw(
        "Label.Printed",
        "{\"header\": {\"kind\": \"Label.Printed\", \"id\": \"l-2\"}, \"body\": {\"text\": \"up\"}}");
    bus.drain();
  }
}
