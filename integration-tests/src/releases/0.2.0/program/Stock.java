package shop;

import dev.eventwright.EventConsumer;
import dev.eventwright.EventContext;
import dev.eventwright.ItemChange;
import dev.eventwright.OnTable;
import dev.eventwright.Trigger;
import shop.events.Item;
import shop.events.ItemHandler;

@EventConsumer(operation = "stock.levels", trigger = Trigger.DYNAMODB_STREAM)
public final class Stock implements ItemHandler {
  @Override
  @OnTable(value = "stock", kinds = ItemChange.Kind.INSERT)
  public void onItem(Item item, EventContext context) {
    System.out.println("stocked " + item.quantity());
  }
}
