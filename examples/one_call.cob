      *> Tests two columns for independence, through a one-call form.
      *> cobc -x -fstatic-call one_call.cob $(pkg-config --libs causant)
       IDENTIFICATION DIVISION.
       PROGRAM-ID. ONE-CALL.

       DATA DIVISION.
       WORKING-STORAGE SECTION.
       01 AGES.
          05 AGE           COMP-2 OCCURS 41.
       01 CLAIMS.
          05 CLAIM         COMP-2 OCCURS 41.
       01 ROW-COUNT        BINARY-DOUBLE VALUE 41.
       01 ROW-NUMBER       BINARY-LONG.
       01 METHOD-NAME      PIC X(16).
       01 C-METHOD         PIC X(17).
       01 STATISTIC        COMP-2.
       01 P-VALUE          COMP-2.
       01 MESSAGE-TEXT     PIC X(200).
       01 CALL-STATUS      BINARY-LONG.
       01 SHOWN-STATISTIC  PIC -9.9(4).
       01 SHOWN-P-VALUE    PIC 9.9(4).

       PROCEDURE DIVISION.
      *> The young and the old claim most, which correlation misses.
           PERFORM VARYING ROW-NUMBER FROM 1 BY 1
                   UNTIL ROW-NUMBER > ROW-COUNT
               COMPUTE AGE(ROW-NUMBER) = 24 + ROW-NUMBER
               COMPUTE CLAIM(ROW-NUMBER) = (ROW-NUMBER - 21) ** 2
                   + 10 * FUNCTION MOD(ROW-NUMBER * 5, 7)
           END-PERFORM
           MOVE "pearson" TO METHOD-NAME
           PERFORM TEST-INDEPENDENCE
           MOVE "dcor" TO METHOD-NAME
           PERFORM TEST-INDEPENDENCE
           MOVE "dcorr" TO METHOD-NAME
           PERFORM TEST-INDEPENDENCE
           STOP RUN.

      *> Texts end in a zero byte, and counts go by value in 8 bytes.
       TEST-INDEPENDENCE.
           STRING METHOD-NAME DELIMITED BY SPACE
                  X"00" DELIMITED BY SIZE INTO C-METHOD
           MOVE LOW-VALUES TO MESSAGE-TEXT
           CALL "causant_arrays_test" USING
               BY REFERENCE AGES    BY VALUE SIZE 8 1
               BY REFERENCE CLAIMS  BY VALUE SIZE 8 1
               BY REFERENCE OMITTED BY VALUE SIZE 8 0
               BY VALUE SIZE 8 ROW-COUNT
               BY REFERENCE C-METHOD
               BY CONTENT Z"permutations=999 seed=1"
               BY REFERENCE STATISTIC P-VALUE MESSAGE-TEXT
               BY VALUE SIZE 8 200
               RETURNING CALL-STATUS
           END-CALL
           INSPECT MESSAGE-TEXT REPLACING ALL LOW-VALUE BY SPACE
           IF CALL-STATUS = 0
               COMPUTE SHOWN-STATISTIC ROUNDED = STATISTIC
               COMPUTE SHOWN-P-VALUE ROUNDED = P-VALUE
               DISPLAY METHOD-NAME SHOWN-STATISTIC "  p = "
                   SHOWN-P-VALUE
           ELSE
               DISPLAY METHOD-NAME FUNCTION TRIM(MESSAGE-TEXT)
           END-IF.
