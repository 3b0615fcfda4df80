var group__stages =
[
    [ "ripple::Filter", "classripple_1_1Filter.html", [
      [ "process", "classripple_1_1Filter.html#a54f09abe827a0cd4c292b13d7e98dafb", null ],
      [ "reset", "classripple_1_1Filter.html#a207d61b5b11631310c06e7fbfb35a486", null ],
      [ "step", "classripple_1_1Filter.html#afa66f2a26b60cf3627991545e62e7238", null ]
    ] ],
    [ "ripple::MovingAverageFilter", "classripple_1_1MovingAverageFilter.html", [
      [ "MovingAverageFilter", "classripple_1_1MovingAverageFilter.html#a7557fb316293f4acd25f8a6e24b00134", null ],
      [ "name", "classripple_1_1MovingAverageFilter.html#a79a194d821f09147c0cada7a7d5ecfb1", null ],
      [ "reset", "classripple_1_1MovingAverageFilter.html#a1b8ff15bfa76d653a8d5b39fb7a82891", null ],
      [ "step", "classripple_1_1MovingAverageFilter.html#a73439dd085056e4374cf6dc345d8cf91", null ],
      [ "width_", "classripple_1_1MovingAverageFilter.html#a40fac4ebc7c04acac5c8520e3a0ad6bc", null ],
      [ "window_", "classripple_1_1MovingAverageFilter.html#a18dd39f9ea6ace616a359b9206c1532e", null ]
    ] ],
    [ "ripple::LowPassFilter", "classripple_1_1LowPassFilter.html", [
      [ "LowPassFilter", "classripple_1_1LowPassFilter.html#a8ec037f97883f81b78e0ba2e3a450811", null ],
      [ "name", "classripple_1_1LowPassFilter.html#a3a582fcbb23c0b9efa962aaed1282581", null ],
      [ "step", "classripple_1_1LowPassFilter.html#a38b6f0f1c18e17cc768808a0b60b465e", null ],
      [ "cutoff_", "classripple_1_1LowPassFilter.html#a681527f9887bdcc209d821e90acf0075", null ],
      [ "last_", "classripple_1_1LowPassFilter.html#a10cc62dacfe8b82af7ce63a44a920ce5", null ]
    ] ],
    [ "ripple::Gain", "classripple_1_1Gain.html", [
      [ "Gain", "classripple_1_1Gain.html#a5aefe9c9d80529f527a02ecede60f091", null ],
      [ "fromDecibels", "classripple_1_1Gain.html#a78080b771e70385900a9d0b34cfaddfb", null ],
      [ "name", "classripple_1_1Gain.html#aa10b9c746d06b1d38f9aad8dc48fcd27", null ],
      [ "process", "classripple_1_1Gain.html#ad074f8357f7ac2107076ab176efec8f4", null ],
      [ "factor_", "classripple_1_1Gain.html#a889a435feb7faa882de033ce2fd332e0", null ],
      [ "overflow_", "classripple_1_1Gain.html#a22e336d3fa938f1d6cea9a5f46951362", null ]
    ] ],
    [ "ripple::Overflow", "group__stages.html#ga060a4a3d6ddebd0a7dd5ccd7517ad88c", [
      [ "ripple::Overflow::Keep", "group__stages.html#gga060a4a3d6ddebd0a7dd5ccd7517ad88ca02bce93bff905887ad2233110bf9c49e", null ],
      [ "ripple::Overflow::Clip", "group__stages.html#gga060a4a3d6ddebd0a7dd5ccd7517ad88ca6adac929b615be2e0d213eb9d1ad15ba", null ],
      [ "ripple::Overflow::Fold", "group__stages.html#gga060a4a3d6ddebd0a7dd5ccd7517ad88ca7b0da812abcd107490aeb0aa803c9cfe", null ]
    ] ]
];