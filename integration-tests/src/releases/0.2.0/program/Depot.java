package shop;

import dev.eventwright.EventConsumer;
import dev.eventwright.EventConsumer.Backoff;
import dev.eventwright.EventContext;
import dev.eventwright.MappedEvent;
import dev.eventwright.PipelineBuilder;
import shop.events.FileUploaded;
import shop.events.FileUploadedHandler;
import shop.events.LabelPrinted;
import shop.events.LabelPrintedHandler;
import shop.events.ParcelScanned;
import shop.events.ParcelScannedUpcaster;
import shop.events.ParcelScannedV2;
import shop.events.ParcelScannedV2Handler;

@EventConsumer(
    operation = "depot.parcels",
    backoff = @Backoff(firstSeconds = 30, longestSeconds = 600))
public final class Depot
    implements ParcelScannedUpcaster,
        ParcelScannedV2Handler,
        LabelPrintedHandler,
        FileUploadedHandler {
  @Override
  public ParcelScannedV2 upcastParcelScanned(ParcelScanned scan, EventContext context) {
    return ParcelScannedV2.builderFrom(scan).town(scan.place().town()).build();
  }

  @Override
  public void onParcelScannedV2(ParcelScannedV2 scan, EventContext context) {
    System.out.println(
        "scanned " + scan.parcel() + " in " + scan.town() + " for " + context.correlationId());
  }

  @Override
  public void onLabelPrinted(LabelPrinted label, EventContext context) {
    System.out.println("printed " + label.text() + " as " + context.envelope().eventId());
  }

  @Override
  public void onFileUploaded(FileUploaded file, EventContext context) {
    System.out.println("uploaded " + file.link());
  }

  void configure(PipelineBuilder builder) {
    builder.envelopeMapper(
        message -> {
          String type = message.text("/header/kind");
          return type == null
              ? null
              : MappedEvent.of(type, message.json("/body")).withEventId(message.text("/header/id"));
        });
  }
}
