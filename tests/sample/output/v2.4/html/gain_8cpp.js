var gain_8cpp =
[
    [ "limit", "gain_8cpp.html#aa0ebf76c802aa2c1363b5c258afd3462", null ]
];