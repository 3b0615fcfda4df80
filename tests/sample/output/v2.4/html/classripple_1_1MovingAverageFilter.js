var classripple_1_1MovingAverageFilter =
[
    [ "MovingAverageFilter", "classripple_1_1MovingAverageFilter.html#a7557fb316293f4acd25f8a6e24b00134", null ],
    [ "name", "classripple_1_1MovingAverageFilter.html#a79a194d821f09147c0cada7a7d5ecfb1", null ],
    [ "reset", "classripple_1_1MovingAverageFilter.html#a1b8ff15bfa76d653a8d5b39fb7a82891", null ],
    [ "step", "classripple_1_1MovingAverageFilter.html#a73439dd085056e4374cf6dc345d8cf91", null ],
    [ "width_", "classripple_1_1MovingAverageFilter.html#a40fac4ebc7c04acac5c8520e3a0ad6bc", null ],
    [ "window_", "classripple_1_1MovingAverageFilter.html#a18dd39f9ea6ace616a359b9206c1532e", null ]
];