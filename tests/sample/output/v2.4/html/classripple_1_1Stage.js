var classripple_1_1Stage =
[
    [ "~Stage", "classripple_1_1Stage.html#a63756940405034a863dea9bbf3a99d1d", null ],
    [ "name", "classripple_1_1Stage.html#a79e6e94bcb41fd601a1ce47dfa4c437a", null ],
    [ "process", "classripple_1_1Stage.html#ac3d8231b13a63b740508d5023f7b2ec4", null ],
    [ "rate", "classripple_1_1Stage.html#aca47930dbf11fe5135bd697343a2aa38", null ],
    [ "reset", "classripple_1_1Stage.html#af0b49e0b1f1c447033f4c4bbc736664a", null ],
    [ "Pipeline", "classripple_1_1Stage.html#af9f0f1adbd5baee7830839447205af8d", null ],
    [ "owner_", "classripple_1_1Stage.html#aa22e6383a2f199ab133c0b4f34c03c7d", null ]
];