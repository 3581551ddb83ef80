"""The Model menu."""

from collections.abc import Iterator
from functools import partial

from svmstudio.app.document.model_edits import (
    CUSTOM,
    LOSS_TIP,
    LOSS_TITLES,
    MACHINE_CHOICES,
    SWITCHES,
    ModelEdits,
    Switch,
    choice_of,
)
from svmstudio.app.widgets.actions import Action, Entry, Submenu
from svmstudio.kernels import KERNELS
from svmstudio.machines import Loss


def entries(edits: ModelEdits) -> Iterator[Entry]:
    def machine_action(number: int, name: str) -> Action:
        choice = MACHINE_CHOICES[name]
        return Action(
            f"machine_{name}",
            "machines",
            choice.title,
            partial(edits.choose_machine, name),
            f"Alt+{number}",
            choice.tip.rstrip("."),
            checked=lambda: choice_of(edits.model) == name,
        )

    def price_action(verb: str, factor: float, key: str) -> Action:
        run = partial(edits.scale_price, factor)
        return Action(
            f"{verb.lower()}_cost", "Model", lambda: f"&{verb} {edits.price.symbol}", run, key, section=1
        )

    def kernel_action(number: int, name: str) -> Action:
        run = partial(edits.choose_kernel, name)
        title = "Custom Kernel…" if name == CUSTOM else f"{KERNELS[name].title} Kernel"
        key = f"Ctrl+{number}"
        return Action(f"kernel_{name}", "Model", title, run, key, checked=lambda: edits.kind == name)

    def loss_action(loss: Loss) -> Action:
        return Action(
            f"loss_{loss}",
            "Model",
            f"{LOSS_TITLES[loss].title()} Loss",
            partial(edits.choose_loss, loss),
            tip=LOSS_TIP,
            section=2,
            enabled=lambda: not edits.model.hard_margin,
            checked=lambda: edits.model.loss == loss,
            visible=lambda: edits.reads("loss"),
        )

    def switch_action(switch: Switch) -> Action:
        run = partial(edits.toggle, switch)
        return Action(
            switch.name,
            "Model",
            switch.title,
            run,
            tip=switch.tip,
            section=3,
            checked=lambda: switch.is_on(edits.model),
            visible=lambda: edits.reads(switch.name),
        )

    yield Submenu("machines", "Model", "&Machine", section=-1)
    yield from (machine_action(number, name) for number, name in enumerate(MACHINE_CHOICES, 1))
    yield from (kernel_action(number, name) for number, name in enumerate([*KERNELS, CUSTOM], 1))
    yield price_action("Double", 2, "]")
    yield price_action("Halve", 0.5, "[")
    yield from map(loss_action, LOSS_TITLES)
    yield from map(switch_action, SWITCHES)
