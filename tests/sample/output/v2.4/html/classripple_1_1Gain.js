var classripple_1_1Gain =
[
    [ "Gain", "classripple_1_1Gain.html#a5aefe9c9d80529f527a02ecede60f091", null ],
    [ "fromDecibels", "classripple_1_1Gain.html#a78080b771e70385900a9d0b34cfaddfb", null ],
    [ "name", "classripple_1_1Gain.html#aa10b9c746d06b1d38f9aad8dc48fcd27", null ],
    [ "process", "classripple_1_1Gain.html#ad074f8357f7ac2107076ab176efec8f4", null ],
    [ "factor_", "classripple_1_1Gain.html#a889a435feb7faa882de033ce2fd332e0", null ],
    [ "overflow_", "classripple_1_1Gain.html#a22e336d3fa938f1d6cea9a5f46951362", null ]
];